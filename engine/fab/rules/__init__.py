"""Zones, damage, assets, replacement, triggers, continuous effects and priority."""

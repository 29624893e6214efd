"""What a play, an activation, an attack or an effect costs, and the paying of it (chapter 12)."""

from engine.kravestorm.costs.bill import Bill as Bill
from engine.kravestorm.costs.spending import Payment as Payment
from engine.kravestorm.costs.spending import choose_x as choose_x
from engine.kravestorm.costs.spending import explain_price as explain_price
from engine.kravestorm.costs.spending import most_x as most_x
from engine.kravestorm.costs.spending import price as price
from engine.kravestorm.costs.spending import symbols as symbols

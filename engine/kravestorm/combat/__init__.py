"""An attack (chapter 17), and the Ethos keywords that work in one."""

from rulesite.cli import main

main(prog_name="rulesite")

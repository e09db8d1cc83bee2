instruction_budget: 2500

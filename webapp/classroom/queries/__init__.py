"""The classroom's SQL. Whoever changes a class, its seats or its rounds locks the class first."""

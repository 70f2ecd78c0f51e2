"""What an encounter keeps, who may change it, and what each person knows of it."""

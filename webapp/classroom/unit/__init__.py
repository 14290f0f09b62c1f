"""The ready unit: four weeks of lessons and boards, with plans and puzzle sheets."""

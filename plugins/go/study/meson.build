go_goal_sources = files('chase.c', 'goal.c', 'life-and-death.c')
go_study_sources = files('reasons.c', 'study.c')

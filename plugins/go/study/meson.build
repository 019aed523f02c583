go_study_sources = files('life-and-death.c', 'study.c')

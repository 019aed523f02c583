cli_sources += files('faults.c', 'lesson-texts.c', 'proof.c', 'prove.c')

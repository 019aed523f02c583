cli_sources += files('console.c', 'host.c', 'join.c', 'logbook.c', 'sitting.c', 'transcript.c')

cli_sources += files('console.c', 'host.c', 'join.c', 'logbook.c', 'lan-session.c', 'transcript.c')

cli_sources += files('console.c', 'host.c', 'join.c', 'lan-session.c', 'transcript.c')

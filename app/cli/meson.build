cli_folders = include_directories('.', 'lan')
cli_sources = files('command.c', 'destination.c', 'game-log.c', 'main.c', 'openings.c', 'output.c', 'position.c', 'terminal.c')

subdir('commands')
subdir('lan')
subdir('prove')

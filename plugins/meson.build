# Built plugins lie in plugins/ beside the programs, where the registry looks first.
plugin_sources = {}
plugin_dependencies = {}
mime_types = []
subdir('go')
subdir('gomoku')
subdir('xiangqi')

plugins = []
foreach name, sources : plugin_sources
  plugins += shared_module(
    name,
    sources,
    name_prefix: '',
    include_directories: name,
    dependencies: plugin_dependencies.get(name, api),
    gnu_symbol_visibility: 'hidden',
    install: true,
    install_dir: plugin_dir,
    install_rpath: '$ORIGIN/../..',
  )
endforeach

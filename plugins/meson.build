# Built plugins lie in plugins/ beside the programs, where the registry looks first.
plugin_sources = {}
plugin_dependencies = {}
plugin_programs = []
mime_types = []

# Optimised as one piece, an engine is a tenth faster.
whole = []
whole_link = []
if cc.get_id() == 'gcc' and not is_windows and get_option('optimization') in ['2', '3']
  whole = ['-O3', '-flto']
  whole_link = whole + ['-flto-partition=one'] # the embedded files' symbols are local
endif

# On Windows, GCC may spill a wide vector to a stack that is not aligned for it.
if is_windows
  whole = cc.get_supported_arguments('-Wa,-muse-unaligned-vector-move')
endif

subdir('training')
subdir('go')
subdir('gomoku')
subdir('xiangqi')

embed_study = find_program('embed-study.py')

plugins = []
foreach name, sources : plugin_sources
  shipped = custom_target(
    output: name + '-shipped.c',
    depfile: name + '-shipped.d',
    command: [embed_study, meson.current_source_dir() / name / 'study', '@OUTPUT@', '@DEPFILE@'],
  )
  plugins += shared_module(
    name,
    sources,
    shipped,
    name_prefix: '',
    include_directories: [name, '..'],
    dependencies: plugin_dependencies.get(name, api),
    gnu_symbol_visibility: 'hidden',
    install: true,
    install_dir: plugin_dir,
    install_rpath: '$ORIGIN/../..',
  )
endforeach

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

plugins = []
foreach name, sources : plugin_sources
  puzzles = name / 'study/puzzles.sgf'
  configure_file(input: puzzles, output: name + '-puzzles.sgf', copy: true)
  plugins += shared_module(
    name,
    sources,
    c_args: [
      '-DPUZZLES_FILE="@0@"'.format(fs.as_posix(meson.current_build_dir() / name + '-puzzles.sgf')),
      '-DPUZZLES_HASH=' + fs.hash(puzzles, 'md5'),
    ],
    name_prefix: '',
    include_directories: [name, '..'],
    dependencies: plugin_dependencies.get(name, api),
    gnu_symbol_visibility: 'hidden',
    install: true,
    install_dir: plugin_dir,
    install_rpath: '$ORIGIN/../..',
  )
endforeach

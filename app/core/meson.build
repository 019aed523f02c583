# Each folder lists its `sources` and what it `uses`. It sees no other headers.
core_parts = []
foreach folder : [
  'base',
  'game',
  'render',
  'record',
  'formats',
  'library',
  'player',
  'match',
  'document',
  'study',
  'learn',
  'export',
  'repertoire',
  'present',
  'settings',
]
  subdir(folder)
  part = declare_dependency(
    link_with: static_library('qipan-' + folder, sources, dependencies: [uses, config]),
    include_directories: folder,
    dependencies: [uses, config],
  )
  set_variable('core_' + folder, part)
  core_parts += part
endforeach

core = declare_dependency(dependencies: core_parts)

# Each folder lists its `sources` and what it `uses`. It sees no other headers. What it needs is kept
# as a flat list, since meson follows every path through nested dependencies, which takes a minute.
core_parts = []
core_libraries = []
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
  'present',
  'settings',
  'progress',
  'repertoire',
]
  subdir(folder)
  needs = [config]
  foreach used : uses
    foreach need : [] + used
      needs += need in needs ? [] : [need]
    endforeach
  endforeach
  core_libraries += static_library('qipan-' + folder, sources, dependencies: needs)
  set_variable('core_' + folder, needs + declare_dependency(include_directories: folder))
  foreach need : get_variable('core_' + folder)
    core_parts += need in core_parts ? [] : [need]
  endforeach
endforeach

core = declare_dependency(link_with: core_libraries, dependencies: core_parts)

# Under a sanitizer, optimising the window would cost the build more than it saved the tests.
ui_args = get_option('b_sanitize') != 'none' ? ['-O0'] : []

# Each folder lists its `sources` and what it `uses`. It sees no other headers.
ui_libraries = []
foreach folder : [
  'kit',
  'board',
  'progress',
  'forms',
  'lan',
  'study',
  'learn',
  'library',
  'repertoire',
  'page',
  'window',
  'controllers',
  'application',
]
  subdir(folder)
  needs = [config]
  foreach used : uses
    foreach need : [] + used
      needs += need in needs ? [] : [need]
    endforeach
  endforeach
  ui_libraries += static_library('qipan-ui-' + folder, sources, c_pch: 'pch/ui-pch.h', c_args: ui_args, dependencies: needs)
  set_variable('ui_' + folder, needs + declare_dependency(include_directories: folder))
endforeach

# Nothing calls the resources, so they are linked whole.
ui_resources = declare_dependency(link_whole: static_library('qipan-ui-resources', resources, dependencies: gio))
ui = declare_dependency(link_with: ui_libraries, dependencies: [ui_application, ui_resources])

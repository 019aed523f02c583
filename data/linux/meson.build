datadir = get_option('datadir')

install_man('qipan-cli.6')
install_data('completion.bash', rename: 'qipan-cli', install_dir: datadir / 'bash-completion/completions')

if not gtk.found()
  subdir_done()
endif

install_man('qipan.6')
install_symlink('qipan', pointing_to: 'qipan-cli', install_dir: datadir / 'bash-completion/completions')
install_data('../icons' / app_id + '.svg', install_dir: datadir / 'icons/hicolor/scalable/apps')
install_data('../icons' / app_id + '.png', install_dir: datadir / 'icons/hicolor/256x256/apps')

facts = {'APP_ID': app_id, 'VERSION': meson.project_version(), 'MIME_TYPES': ';'.join(mime_types)}
desktop_file = i18n.merge_file(
  input: configure_file(input: 'qipan.desktop.in', output: 'qipan.desktop.in', configuration: facts),
  output: app_id + '.desktop',
  type: 'desktop',
  po_dir: po_dir,
  args: ['--keyword=', '--keyword=Name', '--keyword=GenericName', '--keyword=Comment', '--keyword=Keywords'],
  install: true,
  install_dir: datadir / 'applications',
)
metainfo = i18n.merge_file(
  input: configure_file(input: 'qipan.metainfo.xml.in', output: 'qipan.metainfo.xml.in', configuration: facts),
  output: app_id + '.metainfo.xml',
  po_dir: po_dir,
  install: true,
  install_dir: datadir / 'metainfo',
)

# These make a double click in the file manager open a record.
foreach name, sources : plugin_sources
  i18n.merge_file(
    input: meson.project_source_root() / 'plugins' / name / 'mime.xml',
    output: app_id + '.' + name + '.xml',
    po_dir: po_dir,
    data_dirs: po_dir,
    install: true,
    install_dir: datadir / 'mime/packages',
  )
endforeach
meson.add_install_script('update-databases', datadir)

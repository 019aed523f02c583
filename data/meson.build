resources = gnome.compile_resources('qp-resources', 'qipan.gresource.xml', c_name: 'qp')

# These make a double click in the file manager open a record.
configure_file(
  input: 'qipan.desktop.in',
  output: app_id + '.desktop',
  configuration: {'APP_ID': app_id, 'MIME_TYPES': ';'.join(mime_types)},
  install_dir: get_option('datadir') / 'applications',
)
install_data('icons' / app_id + '.svg', install_dir: get_option('datadir') / 'icons/hicolor/scalable/apps')
meson.add_install_script('update-databases', get_option('datadir'))

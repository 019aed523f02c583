tests = {
  'test-cli-lan': {},
}

tests = {
  'test-archive': {'uses': libarchive},
  'test-formats': {},
}

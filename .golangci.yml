version: "2"
linters:
  default: standard
  enable: [errorlint, misspell, nilerr, unconvert, unparam, wastedassign]
  settings:
    errcheck:
      exclude-functions:
        # Output is buffered, and the final flush reports any failure.
        - fmt.Fprintf
        - fmt.Fprintln
        - (*os.File).Close

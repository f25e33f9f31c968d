"""Every command's flags. These modules import nothing slow, so that `--help` is quick."""

"""What tests are made of in any language: files, units, checks and claims."""

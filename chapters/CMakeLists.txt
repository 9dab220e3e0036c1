# Stages and builds the chapters.

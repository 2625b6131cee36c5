apiVersion: v2
name: probe
description: Shows the values that it was given, and fails or waits on demand.
version: 1.0.0

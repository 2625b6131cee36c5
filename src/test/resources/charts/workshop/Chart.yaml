apiVersion: v2
name: workshop
description: Has a CRD, a disabled subchart, an install hook, a Job and a test. All but the CRD need a value to appear.
version: 1.0.0
appVersion: "3.1"
dependencies:
  - {name: extras, version: 1.0.0, condition: extras.enabled}

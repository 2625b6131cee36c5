apiVersion: v2
name: kit
description: Renders whichever objects its values list, so that a test can state the chart that it needs.
version: 1.0.0
appVersion: "3.1"

apiVersion: v2
name: quirks
description: Renders objects in the untidy forms that public charts use, and that the API server stores in another form.
version: 1.0.0

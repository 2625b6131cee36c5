- apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: ${variable.name}
  spec:
    selector:
      matchLabels:
        release: ${variable.name}
    template:
      metadata:
        labels:
          app: ${body[metadata][name]}
          release: ${variable.name}
      spec:
        containers:
          - name: web
            image: registry.example.com/web:${body[spec][version]}

# Create this resource with kubectl apply. Drover does not load this file.
apiVersion: @GROUP@/v1alpha1
kind: "@KIND@"
metadata: {name: first@RESOURCE_NAMESPACE@}
spec:
  greeting: Hello

# These routes publish the outputs of a live stack in the cluster.
- route:
    id: stack-publish
    description: Writes the stack's outputs to the resource, and to its Service, ConfigMap and Secret.
    from:
      uri: direct:stack-publish
      steps:
        - setVariable:
            name: published
            method: {ref: stacks, method: "published(${variable.seen})"}
        - filter:
            simple: ${variable.published.available}
            steps:
              - to: direct:stack-write-outputs

- route:
    id: stack-write-outputs
    description: Writes each object that the resource has, and deletes those that a Stack no longer names.
    from:
      uri: direct:stack-write-outputs
      steps:
        - to: reconcile:status?field=outputs&value=${variable.published.output}
        - filter:
            simple: ${variable.published.hasService}
            steps:
              - to: kube:modify?type=services&name=${variable.published.name}&using=direct:stack-published-object
        - filter:
            simple: ${variable.published.configMapName} != null
            steps:
              - to: kube:modify?type=configmaps&name=${variable.published.configMapName}&using=direct:stack-published-object
        - filter:
            simple: ${variable.published.secretName} != null
            steps:
              - to: kube:modify?type=secrets&name=${variable.published.secretName}&using=direct:stack-published-object
        - to: kube:get?refs=${variable.published.formerRefs}&output=formerObjects
        - split:
            method: {ref: stacks, method: "publishedObjects(${variable.desired}, ${variable.formerObjects})"}
            steps:
              - to: kube:delete?object=${body}
        - to: reconcile:status?value=${variable.published.status}
        - to: kube:patch?patch=${variable.published.resourcePatch}

- route:
    id: stack-published-object
    description: Returns the patch for the object in the body. It fails if the object has another owner.
    from:
      uri: direct:stack-published-object
      steps:
        - setBody:
            method: {ref: stacks, method: "objectPatch(${body}, ${variable.published})"}

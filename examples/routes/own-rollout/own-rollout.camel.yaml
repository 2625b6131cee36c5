# Adds the kind Banner, which keeps a ConfigMap for each zone, and takes a new text through the zones in stages.
- route:
    id: banner-entry
    description: Rolls a Banner's text out to its zones.
    from:
      uri: reconcile:banners.example.com
      steps:
        - setVariable: {name: targets, jq: ".spec.zones"}
        - setVariable:
            name: objects
            jq: >-
              . as $banner | [.spec.zones[] | {apiVersion: "v1", kind: "ConfigMap",
              metadata: {name: ($banner.metadata.name + "-" + .name | dnslabel)}, data: {zone: .name, text: $banner.spec.text}}]
        - to: kube:observe-children?objects=${variable.objects}&types=configmaps&groupBy=/data/zone&output=children
        - to: direct:rollout-observe
        # While the Banner is being deleted, this step deletes every ConfigMap.
        - to: kube:apply-children?objects=${variable.rollout.objects}&groups=${variable.rollout.groups}&types=configmaps&groupBy=/data/zone&allowEmpty=true&output=applied
        - choice:
            when:
              - simple: ${variable.deleting} || ${variable.state} == 'Complete'
                steps:
                  - to: reconcile:ready?reason=RolledOut
            otherwise:
              steps:
                - to: direct:rollout-advance

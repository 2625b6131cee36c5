name: a Website is installed after a failure and a wait, follows its spec, and is uninstalled
resource: {apiVersion: example.com/v1, kind: Website, metadata: {name: front, namespace: shop}}
steps:
  - expect: {effects: [helm:install shop/front], values: {replicas: 1}}
  - observed: {helm: {state: Failed, error: the quota is used up}}
    expect: {effects: [], reason: HelmFailed, message: the quota is used up}
  - after: 4s
    expect: {effects: []}
  - after: 1s
    expect: {effects: [helm:install]}
  - observed: {helm: {state: Succeeded}}
    expect: {events: [Installed], status: {release: {revision: 2, failures: null}}}
  - patch: {spec: {replicas: 3}}
    expect: {effects: [helm:upgrade], values: {replicas: 3}}
  - observed: {helm: {state: Succeeded}}
  - delete: true
    expect: {effects: [helm:uninstall], deleted: false}
  - observed: {helm: {state: Succeeded}}
    expect: {deleted: true}

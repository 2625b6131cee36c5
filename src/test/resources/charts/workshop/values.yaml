text: default
extras: {enabled: false}

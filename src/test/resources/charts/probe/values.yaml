fromChart: default

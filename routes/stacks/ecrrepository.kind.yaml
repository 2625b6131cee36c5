kind: ECRRepository
parameters:
  - {name: RepositoryName, from: metadata.name, pattern: ".{2,}", rule: 2 characters or more}
output:
  repositoryName: "{RepositoryName}"
  repositoryARN: "{RepositoryARN}"
  repositoryURL: "{account}.dkr.ecr.{region}.amazonaws.com/{RepositoryName}"

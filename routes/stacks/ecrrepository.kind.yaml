kind: ECRRepository
tags: true
parameters:
  - {name: RepositoryName, from: spec.repositoryName, ifSet: true, pattern: "[a-z0-9][-a-z0-9._/]{1,255}", rule: "2 to 256 small letters, digits and ._-/"}
  - {name: RepositoryName, from: metadata.name, pattern: ".{2,}", rule: 2 characters or more}
importable: {resource: ECRRepository, name: RepositoryName, identifier: {RepositoryName: "{name}"}, properties: [RepositoryName]}
deleteAdvice: AWS deletes only an empty repository, so delete its images first, with aws ecr batch-delete-image
output:
  repositoryName: "{RepositoryName}"
  repositoryARN: "{RepositoryARN}"
  repositoryURL: "{account}.dkr.ecr.{region}.{domain}/{RepositoryName}"

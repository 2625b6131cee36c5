# Publishes a release for a tag such as v0.2.0: the jars, the three images for amd64 and arm64, and the chart.
name: release
on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+"]
permissions:
  contents: write
  packages: write
jobs:
  release:
    runs-on: ubuntu-24.04
    env:
      GH_TOKEN: ${{ github.token }}
    steps:
      - uses: actions/checkout@v4
        with: {persist-credentials: false}
      - uses: actions/setup-java@v4
        with: {distribution: temurin, java-version: "17", cache: maven}
      - uses: azure/setup-helm@v4
        with: {version: v4.2.0}
      - uses: docker/setup-qemu-action@v3
      - uses: docker/setup-buildx-action@v3
        id: buildx
      - name: Name the release
        # The name of an image may have no capital letter.
        run: |
          echo "VERSION=${GITHUB_REF_NAME#v}" >>"$GITHUB_ENV"
          echo "REGISTRY=ghcr.io/${GITHUB_REPOSITORY_OWNER,,}" >>"$GITHUB_ENV"
      - name: Set the version
        run: |
          mvn --batch-mode --quiet -Dquick versions:set -DnewVersion="$VERSION" -DgenerateBackupPoms=false
          sed -i "s|^  repository: drover\$|  repository: $REGISTRY/drover|" deploy/chart/values.yaml
      - name: Run the unit tests and the cases
        run: ./drover test --fast
      - name: Log in to the registry
        run: |
          docker login ghcr.io --username "$GITHUB_ACTOR" --password-stdin <<<"$GH_TOKEN"
          helm registry login ghcr.io --username "$GITHUB_ACTOR" --password-stdin <<<"$GH_TOKEN"
      - name: Build and push the images
        env:
          BUILDER: docker
          BUILDX_BUILDER: ${{ steps.buildx.outputs.name }}
        run: ./drover images --push "$REGISTRY/drover:$VERSION" --platform linux/amd64,linux/arm64
      - name: Push the chart
        run: |
          helm package deploy/chart --version "$VERSION" --app-version "$VERSION" --destination target
          helm push "target/drover-$VERSION.tgz" "oci://$REGISTRY/charts"
      - name: Publish the jars
        run: |
          gh release create "$GITHUB_REF_NAME" --verify-tag --notes-file CHANGELOG.md \
            target/drover.jar target/drover-library.jar "target/drover-$VERSION.tgz"

package dev.drover.component.helm.model;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests which cause is inferred from each of Helm's error messages. */
class FailureCauseTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Release      | ConfigMap "a" is invalid: metadata.labels: Invalid value
            Release      | resource not ready, name: a, kind: Deployment: context deadline exceeded
            Release      | Internal error occurred: failed calling webhook "w": dial tcp: connect: connection refused
            Release      | admission webhook "w" denied the request: too many requests
            Release      | execution error at (a/templates/db.yaml:1:4): connection refused
            Release      | namespaces "elsewhere" not found
            Release      | parse error at (a/templates/db.yaml:3): unexpected EOF
            Release      | unable to recognize "": no matches for kind "Widget" in version "example.com/v1"
            Release      | resource Job/shop/a not ready. status: Unknown, message: context deadline exceeded
            Release      | resource Job/shop/a not ready. status: Failed, message: Job Failed. failed: 1/1
            Environment  | resource ConfigMap/shop/a not ready. status: Unknown, message:
            Environment  | could not get apiVersions from Kubernetes: could not get apiVersions from Kubernetes: unknown
            Environment  | could not get server version from Kubernetes: unknown
            Environment  | unable to build kubernetes objects from release manifest: unable to recognize "": unknown
            Environment  | error validating data: failed to download openapi: unknown
            Environment  | query: failed to query with labels: Unauthorized
            Environment  | Timeout: request did not complete within the allotted timeout
            Environment  | the server was unable to return a response in the time allotted
            Environment  | dial tcp 10.0.0.1:443: connect: no route to host
            Environment  | http2: server sent GOAWAY and closed the connection
            Environment  | namespaces "shop" not found
            Environment  | unable to create new content in namespace shop because it is being terminated
            Environment  | Kubernetes cluster unreachable: dial tcp: connect: connection refused
            Environment  | Internal error occurred: etcdserver: leader changed
            Environment  | configmaps is forbidden: User "drover" cannot create resource
            Environment  | write /tmp/chart: no space left on device
            Environment  | another operation (install/upgrade/rollback) is in progress
            Interruption | context canceled
            Interruption | Upgrade "a" failed: context canceled
            Interruption | the Helm process was killed
            """)
    void theCauseIsInferredFromHelmsMessage(FailureCause expected, String error) {
        assertThat(FailureCause.of(error, "shop")).isEqualTo(expected);
    }
}

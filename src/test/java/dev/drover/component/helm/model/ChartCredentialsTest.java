package dev.drover.component.helm.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests which login a registry gets. */
class ChartCredentialsTest {

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            https://index.docker.io/v1/ | {"auth": "dTpw"}                   | registry-1.docker.io | dTpw
            docker.io                   | {"username": "u", "password": "p"} | registry-1.docker.io | dTpw
            https://example.com/v1/     | {"auth": "dTpw"}                   | example.com          | dTpw
            docker.io                   | {"auth": "dTpw"}                   | example.com          | ''
            example.com                 | {"auth": "dTpw"}                   | example.com:5000     | ''
            example.com                 | {}                                 | example.com          | ''
            """)
    void aDockerConfigGivesARegistryOnlyItsOwnLogin(String key, String entry, String host, String login) {
        ChartCredentials credentials =
                new ChartCredentials("", "", "", "", "", "{\"auths\": {\"%s\": %s}}".formatted(key, entry));
        assertThat(credentials.basicLoginFor(host).orElse("")).isEqualTo(login);
    }

    @Test
    void aLoginForDockerHubIsStoredWhereHelmLooksForIt() {
        Map<String, String> files =
                new ChartCredentials("u", "p", "", "", "", "").files("oci://registry-1.docker.io/shop", "/login");
        assertThat(files.get(ChartCredentials.REGISTRY))
                .contains("\"https://index.docker.io/v1/\":{\"auth\":\"dTpw\"}");
    }

    @Test
    void credentialHelpersAreNotPassedToHelm() {
        Map<String, String> files = new ChartCredentials("", "", "", "", "", "{\"credsStore\": \"program\"}")
                .files("oci://example.com", "/login");
        assertThat(files).containsEntry(ChartCredentials.REGISTRY, "{\"auths\":{}}");
    }
}

package dev.drover.component.helm.chart;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests that a proxy is chosen as Helm chooses it. No test makes a connection. */
class ProxySettingsTest {

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            # NO_PROXY          | host               | proxied
            ''                  | example.com        | true
            ''                  | example.com.       | true
            ''                  | localhost          | false
            ''                  | 127.0.0.2          | false
            *                   | example.com        | false
            a.test, Example.com | charts.example.com | false
            example.com         | badexample.com     | true
            .example.com        | charts.example.com | false
            *.example.com       | example.com        | true
            example.com:443     | example.com        | false
            example.com:5000    | example.com        | true
            192.0.2.0/24        | 192.0.2.7          | false
            2.7                 | 192.0.2.7          | true
            2001:db8::1         | 2001:db8:0::1      | false
            """)
    void noProxyExemptsNamesAddressesAndPorts(String noProxy, String host, boolean proxied) {
        ProxySettings settings = new ProxySettings(Map.of("HTTPS_PROXY", "http://proxy.test", "no_proxy", noProxy));
        assertThat(settings.proxyFor("https", host, -1).isPresent()).isEqualTo(proxied);
    }

    @Test
    void eachSchemeHasItsOwnVariableInEitherCase() {
        ProxySettings settings = new ProxySettings(Map.of("HTTPS_PROXY", "", "https_proxy", "proxy.test:3128"));

        assertThat(settings.proxyFor("https", "example.com", -1)).contains(URI.create("http://proxy.test:3128"));
        assertThat(settings.proxyFor("http", "example.com", -1)).isEmpty();
    }
}

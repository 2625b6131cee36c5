package dev.drover.component.helm.chart;

import dev.drover.component.model.connection.IpRange;
import java.net.URI;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hc.client5.http.auth.AuthScope;
import org.apache.hc.client5.http.auth.CredentialsProvider;
import org.apache.hc.client5.http.auth.UsernamePasswordCredentials;
import org.apache.hc.client5.http.impl.auth.BasicCredentialsProvider;

/** Chooses a proxy from the environment variables that Helm obeys: HTTPS_PROXY, HTTP_PROXY and NO_PROXY. */
record ProxySettings(Map<String, String> environment) {
    private static final String NEVER_PROXIED = "localhost,127.0.0.0/8,::1,";

    /** Returns the proxy for a server. A port of -1 stands for the scheme's default. */
    Optional<URI> proxyFor(String scheme, String host, int port) {
        String proxy = variable(scheme + "_proxy");
        String portSuffix = ":" + (port >= 0 ? port : scheme.equals("https") ? 443 : 80);
        boolean direct = proxy.isEmpty()
                || Stream.of((NEVER_PROXIED + variable("no_proxy")).split(",", -1))
                        .map(entry -> entry.strip().toLowerCase(Locale.ROOT))
                        .filter(entry -> !entry.isEmpty())
                        .anyMatch(entry -> covers(entry, host.toLowerCase(Locale.ROOT), portSuffix));
        return direct ? Optional.empty() : Optional.of(URI.create(proxy.contains("://") ? proxy : "http://" + proxy));
    }

    /** Returns the user and password in a proxy's URL, for that proxy alone. */
    static CredentialsProvider loginOf(Optional<URI> proxy) {
        BasicCredentialsProvider logins = new BasicCredentialsProvider();
        proxy.filter(url -> url.getUserInfo() != null).ifPresent(url -> {
            String[] login = url.getUserInfo().split(":", 2);
            logins.setCredentials(
                    new AuthScope(url.getHost(), url.getPort()),
                    new UsernamePasswordCredentials(login[0], (login.length > 1 ? login[1] : "").toCharArray()));
        });
        return logins;
    }

    /**
     * An entry of NO_PROXY is "*", an address, a range of addresses, or a name that also covers the names under it. With
     * a leading dot, it covers only the names under it. An address or a name may have a port.
     */
    private static boolean covers(String entry, String host, String portSuffix) {
        String server = entry.endsWith(portSuffix) ? entry.substring(0, entry.length() - portSuffix.length()) : entry;
        Optional<IpRange> address = IpRange.parse(host);
        if (address.isPresent() && !entry.equals("*")) {
            return IpRange.parse(server)
                    .or(() -> IpRange.parseRange(server))
                    .filter(address.get()::overlaps)
                    .isPresent();
        }
        String name = server.replaceFirst("^\\*\\.", ".");
        return entry.equals("*") || host.equals(name) || host.endsWith(name.startsWith(".") ? name : "." + name);
    }

    private String variable(String name) {
        String upperCase = environment.getOrDefault(name.toUpperCase(Locale.ROOT), "");
        return upperCase.isEmpty() ? environment.getOrDefault(name, "") : upperCase;
    }

    @Override
    public String toString() {
        return "ProxySettings[hidden]";
    }
}

package dev.drover.component.etcd.model;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.drover.component.model.DroverException;
import dev.drover.component.model.data.DataField;
import dev.drover.component.model.object.ObjectNames;
import dev.drover.component.model.object.ObjectRef;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * This record says how to connect to one etcd member.
 *
 * @param pod the Pod that has {@code host} as its IP address, or null. Such a host is not checked against the
 *     allow-list of hosts that Drover may connect to. So only Java code that has read the Pod sets this field, and a
 *     route cannot.
 */
public record MemberAddress(
        @DataField("The name by which results and messages refer to the member. The default is the host.")
        String name,

        @DataField("The name that the member's certificate must have. The default is the host.")
        String serverName,

        @DataField(
                "A Service or an etcd Pod of the resource's namespace, or a host that drover.etcd.backup-endpoints allows. It is required.")
        String host,

        @DataField("The client port. The default is 2379.") int port,

        @DataField("The client's certificate, key and CA. Without this field, the connection does not use TLS.")
        @Nullable
        ClientTls tls,

        @DataField("The user name and the password, which are sent only if etcd refuses a request without them.")
        @Nullable
        EtcdLogin login,

        @JsonIgnore @Nullable ObjectRef pod) {

    /** This pattern matches a host name, an IPv4 address, or an IPv6 address in brackets. */
    public static final String HOST = "[-.\\w]+|\\[[:\\p{XDigit}]+]";

    public static final int CLIENT_PORT = 2379;
    public static final int MAX_PORT = 65_535;

    /** One resource may name at most this many addresses, because each can occupy a thread or cost a timeout. */
    public static final int MAX_COUNT = 16;

    public MemberAddress {
        name = name.isEmpty() ? host : name;
        serverName = serverName.isEmpty() ? host : serverName;
        port = port == 0 ? CLIENT_PORT : port;
        if (pod == null && !(host.matches(HOST) && serverName.matches(HOST) && port > 0 && port <= MAX_PORT)) {
            throw new DroverException(
                    "a member needs a host, which like its serverName is a name or an address with no scheme or port. Its port is at most 65535.");
        }
    }

    /**
     * Expands a host name with no dot to a Service of the resource's namespace, which is what such a name meant to
     * coreos/etcd-operator. The name never means a Service of Drover's own namespace.
     */
    public static String qualified(String host, String namespace) {
        return ObjectNames.isLabel(host.toLowerCase(Locale.ROOT)) && !host.equals("localhost")
                ? host + "." + namespace + ".svc"
                : host;
    }

    public MemberAddress within(String namespace) {
        return new MemberAddress(name, serverName, qualified(host, namespace), port, tls, login, pod);
    }
}

package dev.drover.component.etcd.model;

import dev.drover.component.model.ObjectRef;
import java.util.Optional;

/**
 * How to reach one member.
 *
 * @param name what messages call it
 * @param serverName the name that its certificate must have
 * @param host the address of its Pod, or else a name that a user has given, which must pass the address guard
 */
public record Contact(
        String name, String serverName, String host, int port, Optional<ObjectRef> pod, Optional<ClientTls> tls) {}

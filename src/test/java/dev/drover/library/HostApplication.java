package dev.drover.library;

import io.fabric8.kubernetes.client.KubernetesClient;
import org.apache.camel.Exchange;
import org.apache.camel.impl.DefaultCamelContext;
import org.apache.camel.support.PluginHelper;
import org.apache.camel.support.ResourceHelper;

/** Is someone else's Camel application, with the library's plug-in loaded as Camel would load it from the jar. */
final class HostApplication implements AutoCloseable {
    final DefaultCamelContext camel = new DefaultCamelContext();

    private int files;

    /** Takes properties as NAME=VALUE. */
    HostApplication(KubernetesClient client, String... properties) {
        new DroverPlugin("routes").load(camel);
        camel.getRegistry().bind("client", client);
        for (String property : properties) {
            String[] parts = property.split("=", 2);
            camel.getPropertiesComponent().addInitialProperty(parts[0], parts[1]);
        }
    }

    HostApplication add(String yaml) throws Exception {
        PluginHelper.getRoutesLoader(camel).loadRoutes(ResourceHelper.fromString("host-" + ++files + ".yaml", yaml));
        return this;
    }

    HostApplication start() {
        camel.start();
        return this;
    }

    Exchange send(String uri, Object body) {
        return camel.createProducerTemplate()
                .send(uri, exchange -> exchange.getMessage().setBody(body));
    }

    @Override
    public void close() {
        camel.stop();
    }
}

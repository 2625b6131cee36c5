package dev.drover.app.monitoring;

import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicReference;
import javax.management.MBeanInfo;
import org.apache.camel.CamelContext;
import org.apache.camel.Consumer;
import org.apache.camel.Endpoint;
import org.apache.camel.Producer;
import org.apache.camel.Route;
import org.apache.camel.Service;
import org.apache.camel.management.DefaultManagementObjectStrategy;
import org.jspecify.annotations.Nullable;

/**
 * Restricts Camel's MBeans to those of the context, the routes and the components. The MBeans of endpoints, producers,
 * consumers, services and thread pools are left out, because they would show each endpoint URI with its Secret
 * placeholders resolved.
 */
final class CamelMBeanSelection extends DefaultManagementObjectStrategy {
    private final StepCounters steps = new StepCounters();
    private final AtomicReference<@Nullable MBeanInfo> routeInfo = new AtomicReference<>();

    private CamelMBeanSelection() {}

    /** Installs the selection and the step counters. The context must not have started yet. */
    static void install(CamelContext camel) {
        CamelMBeanSelection beans = new CamelMBeanSelection();
        camel.getCamelContextExtension().addInterceptStrategy(beans.steps);
        camel.addRoutePolicyFactory(beans.steps);
        camel.getManagementStrategy().setManagementObjectStrategy(beans);
    }

    @Override
    public Object getManagedObjectForCamelContext(CamelContext camel) {
        ConsoleCamelContextMBean bean = new ConsoleCamelContextMBean(camel, steps);
        bean.init(camel.getManagementStrategy());
        return bean;
    }

    @Override
    public Object getManagedObjectForRoute(CamelContext camel, Route route) {
        CamelRouteMBean bean = new CamelRouteMBean(camel, route, routeInfo);
        bean.init(camel.getManagementStrategy());
        return bean;
    }

    @Override
    public @Nullable Object getManagedObjectForEndpoint(CamelContext camel, Endpoint endpoint) {
        return null;
    }

    @Override
    public @Nullable Object getManagedObjectForProducer(CamelContext camel, Producer producer) {
        return null;
    }

    @Override
    public @Nullable Object getManagedObjectForConsumer(CamelContext camel, Consumer consumer) {
        return null;
    }

    @Override
    public @Nullable Object getManagedObjectForService(CamelContext camel, Service service) {
        return null;
    }

    @Override
    public @Nullable Object getManagedObjectForThreadPool(
            CamelContext camel, ThreadPoolExecutor pool, String id, String source, String route, String profile) {
        return null;
    }
}

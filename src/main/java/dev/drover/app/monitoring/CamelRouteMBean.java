package dev.drover.app.monitoring;

import dev.drover.component.model.DroverException;
import java.lang.ref.SoftReference;
import java.util.concurrent.atomic.AtomicReference;
import javax.management.Attribute;
import javax.management.AttributeList;
import javax.management.AttributeNotFoundException;
import javax.management.DynamicMBean;
import javax.management.InvalidAttributeValueException;
import javax.management.JMException;
import javax.management.MBeanException;
import javax.management.MBeanInfo;
import javax.management.ReflectionException;
import org.apache.camel.CamelContext;
import org.apache.camel.Route;
import org.apache.camel.api.management.ManagedResource;
import org.apache.camel.management.mbean.ManagedSuspendableRoute;
import org.apache.camel.model.RouteDefinition;
import org.apache.camel.spi.ManagementStrategy;
import org.jspecify.annotations.Nullable;

/**
 * Extends Camel's MBean for a route in two ways. It shows the endpoint URI as written, with its placeholders
 * unresolved. And it builds Camel's model MBean only when someone uses it, because that has a copy of the description
 * of every attribute and operation. For the built-in routes, those copies would be a sixth of the heap.
 */
@ManagedResource(description = "Managed Route")
public final class CamelRouteMBean extends ManagedSuspendableRoute implements DynamicMBean {
    private final AtomicReference<@Nullable MBeanInfo> sharedInfo;
    private SoftReference<@Nullable DynamicMBean> model = new SoftReference<>(null);

    /** Takes the holder of the description, which all routes share. */
    CamelRouteMBean(CamelContext camel, Route route, AtomicReference<@Nullable MBeanInfo> sharedInfo) {
        super(camel, route);
        this.sharedInfo = sharedInfo;
    }

    @Override
    public String getEndpointUri() {
        return ((RouteDefinition) getRoute().getRoute()).getInput().getEndpointUri();
    }

    @Override
    public MBeanInfo getMBeanInfo() {
        MBeanInfo info = sharedInfo.get();
        if (info == null) {
            info = model().getMBeanInfo();
            sharedInfo.set(info);
        }
        return info;
    }

    @Override
    public Object getAttribute(String name) throws AttributeNotFoundException, MBeanException, ReflectionException {
        return model().getAttribute(name);
    }

    @Override
    public AttributeList getAttributes(String[] names) {
        return model().getAttributes(names);
    }

    @Override
    public void setAttribute(Attribute attribute)
            throws AttributeNotFoundException, InvalidAttributeValueException, MBeanException, ReflectionException {
        model().setAttribute(attribute);
    }

    @Override
    public AttributeList setAttributes(AttributeList attributes) {
        return model().setAttributes(attributes);
    }

    @Override
    public Object invoke(String operation, Object[] arguments, String[] signature)
            throws MBeanException, ReflectionException {
        return model().invoke(operation, arguments, signature);
    }

    private synchronized DynamicMBean model() {
        DynamicMBean built = model.get();
        if (built == null) {
            ManagementStrategy management = getContext().getManagementStrategy();
            try {
                built = getContext()
                        .getCamelContextExtension()
                        .getManagementMBeanAssembler()
                        .assemble(
                                management.getManagementAgent().getMBeanServer(),
                                this,
                                management.getManagementObjectNameStrategy().getObjectNameForRoute(getRoute()));
            } catch (JMException e) {
                throw new DroverException("The MBean of the route %s cannot be built.".formatted(getRouteId()), e);
            }
            model = new SoftReference<>(built);
        }
        return built;
    }
}

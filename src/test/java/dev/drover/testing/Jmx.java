package dev.drover.testing;

import com.sun.tools.attach.VirtualMachine;
import dev.drover.sandbox.OperatorProcess;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import java.util.List;
import java.util.stream.Stream;
import javax.management.MBeanServerConnection;
import javax.management.ObjectName;
import javax.management.remote.JMXConnector;
import javax.management.remote.JMXConnectorFactory;
import javax.management.remote.JMXServiceURL;

/** An operator's MBeans, reached as JConsole reaches a local process. */
public final class Jmx implements AutoCloseable {
    private final JMXConnector connector;
    private final MBeanServerConnection beans;

    @SuppressWarnings("BanJNDI") // The address is that of a JVM which the test started.
    public Jmx(OperatorProcess operator) throws Exception {
        VirtualMachine jvm =
                VirtualMachine.attach(Long.toString(operator.process().pid()));
        try {
            connector = JMXConnectorFactory.connect(new JMXServiceURL(jvm.startLocalManagementAgent()));
        } finally {
            jvm.detach();
        }
        beans = connector.getMBeanServerConnection();
    }

    public void tell(String route, String operation) throws Exception {
        beans.invoke(route(route), operation, null, null);
    }

    public Object state(String route) throws Exception {
        return beans.getAttribute(route(route), "State");
    }

    public List<String> threads() throws IOException {
        return Stream.of(ManagementFactory.getPlatformMXBean(beans, ThreadMXBean.class)
                        .dumpAllThreads(false, false, 0))
                .map(ThreadInfo::getThreadName)
                .toList();
    }

    private static ObjectName route(String id) throws Exception {
        return new ObjectName("org.apache.camel:context=drover,type=routes,name=" + ObjectName.quote(id));
    }

    @Override
    public void close() throws IOException {
        connector.close();
    }
}

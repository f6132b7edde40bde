package joust;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLConnection;
import java.net.URLStreamHandler;

/** Opens an entry's resource, which is in memory, for those who ask for it as a URL. */
public final class ResourceUrl extends URLStreamHandler {

    private final byte[] bytes;

    private ResourceUrl(byte[] bytes) {
        this.bytes = bytes;
    }

    /** A URL that opens as these bytes. Its newer factory is not in JDK 17. */
    @SuppressWarnings("deprecation")
    public static URL of(String name, byte[] bytes) throws MalformedURLException {
        return new URL("resource", "", -1, "/" + name, new ResourceUrl(bytes));
    }

    @Override
    protected URLConnection openConnection(URL address) {
        return new URLConnection(address) {
            @Override
            public void connect() {}

            @Override
            public InputStream getInputStream() {
                return new ByteArrayInputStream(bytes);
            }
        };
    }
}

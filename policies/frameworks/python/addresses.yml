# Finding out where a host name leads.
attributes:
  address: |
    **.{is_private,is_loopback,is_link_local,is_reserved,is_multicast,is_unspecified,is_global}
operations:
  same: |
    socket.{gethostbyname,gethostbyname_ex,getaddrinfo}
    ipaddress.{ip_address,IPv4Address,IPv6Address}
raises:
  command, sql, path, html: |
    ipaddress.{ip_address,IPv4Address,IPv6Address}
accepts:
  all: |
    validators.{uuid,ipv4,ipv6,slug,md5,sha256}
  command, sql, path, html: |
    validators.{domain,hostname}

// Light or dark: the system's choice until someone switches. The cookie lets the server know.
{
  const root = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)");
  const follow = () => {
    const chosen = document.cookie.match(/motorpool-theme=(light|dark)/)?.[1];
    root.dataset.theme = chosen ?? (system.matches ? "dark" : "light");
  };
  follow();
  system.addEventListener("change", follow);
  document.addEventListener("click", (event) => {
    if (!event.target.closest("[data-theme-switch]")) return;
    const dark = root.dataset.theme !== "dark";
    document.cookie = `motorpool-theme=${dark ? "dark" : "light"}; path=/; max-age=31536000; samesite=lax`;
    follow();
    window.setDark?.(dark);
  });

  // The GM's token is a cookie by now, so it need not stand in the address bar.
  const address = new URL(location);
  if (address.searchParams.has("key")) {
    address.searchParams.delete("key");
    history.replaceState(null, "", address);
  }
}

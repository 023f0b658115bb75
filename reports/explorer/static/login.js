// Keeps the token of the printed address for api.js, and opens the same view without it.

localStorage.setItem("token", new URLSearchParams(location.search).get("token"));
location.replace(`/${location.hash}`);

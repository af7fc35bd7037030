// Exchanges the token of an invitation, /m/ID#TOKEN, for the cookie.

import { useCallback, useEffect, useState } from "react";
import { signIn } from "../api/session";
import { navigate } from "../app/router";

interface Invitation {
  token: string;
  error?: unknown;
}

function invitationInAddress(): Invitation | null {
  const token = location.hash.match(/^#([A-Z]+-[\w-]*)/)?.[1];
  return token ? { token } : null;
}

/** `invitation` is null once there is none left to exchange. */
export function useInvitation(id: string) {
  const [invitation, setInvitation] = useState(invitationInAddress);
  const dismiss = useCallback(() => setInvitation(null), []);

  useEffect(() => {
    const follow = () => setInvitation((old) => invitationInAddress() ?? old);
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);

  useEffect(() => {
    if (!invitation || invitation.error) return;
    let wanted = true;
    navigate(location.pathname, { replace: true });
    signIn(invitation.token).then(
      ({ seat }) => {
        if (!wanted) return;
        if (seat?.match === id) navigate(`/m/${id}?seat=${seat.seat}`, { replace: true });
        dismiss();
      },
      (error) => wanted && setInvitation({ ...invitation, error }),
    );
    return () => {
      wanted = false;
    };
  }, [invitation, id, dismiss]);

  const retry = () => setInvitation((old) => old && { token: old.token });
  return { invitation, retry, dismiss };
}

import { useEffect, useEffectEvent } from "react";
import { useLocation } from "react-router";

import { currentParams, parseIds, useUrlState } from "../../ui/useUrlState";
import { added, type Basket } from "./basket";

export interface BasketProps {
  basket: Basket;
  /** Takes a function, so that a quick second click builds on the first. */
  change: (next: (basket: Basket) => Basket) => void;
}

function basketIn(params: URLSearchParams): Basket {
  const ids = (key: keyof Basket) => parseIds(params.get(key));
  const [control, treatment] = [ids("control"), ids("treatment")];
  return added({ samples: ids("samples"), control, treatment }, [...control, ...treatment]);
}

/** The basket lives in the URL. This tab remembers it for when the page is opened without one. */
export function useBasket(model: number): BasketProps {
  const { params, update } = useUrlState();
  const key = `basket ${model}`;

  const remember = useEffectEvent(() => {
    const [basket, remembered] = [basketIn(currentParams()), sessionStorage.getItem(key)];
    if (basket.samples.length) sessionStorage.setItem(key, JSON.stringify(basket));
    else if (remembered) update({ ...(JSON.parse(remembered) as Basket) });
  });
  const location = useLocation();
  useEffect(() => remember(), [location]);

  return {
    basket: basketIn(params),
    change: (next) => {
      sessionStorage.removeItem(key);
      update({ ...next(basketIn(currentParams())) });
    },
  };
}

// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {IERC1271} from "./DevUSDC.sol";

/// @title An ERC-1271 wallet for tests, which anyone can turn into a gas burner.
contract TestWallet is IERC1271 {
    address private immutable owner;
    bool private burning;

    constructor(address owner_) {
        owner = owner_;
    }

    receive() external payable {}

    /// @notice While set, a signature check uses up all the gas it is given.
    function setBurning(bool value) external {
        burning = value;
    }

    /// @notice Accepts the owner's 65-byte signature, whatever follows it.
    function isValidSignature(bytes32 digest, bytes calldata signature) external view returns (bytes4) {
        if (burning) {
            assembly {
                invalid()
            }
        }
        address signer = ecrecover(digest, uint8(signature[64]), bytes32(signature[:32]), bytes32(signature[32:64]));
        return signer == owner ? IERC1271.isValidSignature.selector : bytes4(0);
    }
}
